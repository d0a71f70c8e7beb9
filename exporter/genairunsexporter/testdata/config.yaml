minimal:
  directory: runs
full:
  directory: /var/lib/runs
  rotation: {max_megabytes: 8, max_age: 10m}
  retention: {max_megabytes: 1024, max_age: 168h}
  file_mode: 0640
  fsync: false
  error_mode: ignore
no_directory: {}
bad_rotation:
  directory: runs
  rotation: {max_megabytes: 0, max_age: 60}
bad_retention:
  directory: runs
  retention: {max_megabytes: -1, max_age: 7}
decimal_mode:
  directory: runs
  file_mode: 600
bad_error_mode:
  directory: runs
  error_mode: drop
