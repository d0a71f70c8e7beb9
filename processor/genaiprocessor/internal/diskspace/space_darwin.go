package diskspace

import "golang.org/x/sys/unix"

func readSpace(directory string) (freeBytes, totalBytes uint64, err error) {
	var stat unix.Statfs_t
	if err := unix.Statfs(directory, &stat); err != nil {
		return 0, 0, err
	}
	return stat.Bavail * uint64(stat.Bsize), stat.Blocks * uint64(stat.Bsize), nil
}
