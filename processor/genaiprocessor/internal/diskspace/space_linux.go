package diskspace

import "golang.org/x/sys/unix"

func readSpace(directory string) (freeBytes, totalBytes uint64, err error) {
	var stat unix.Statfs_t
	if err := unix.Statfs(directory, &stat); err != nil {
		return 0, 0, err
	}
	// Block counts are in units of Frsize, which differs from Bsize on some FUSE file systems.
	blockBytes := uint64(max(stat.Frsize, 0))
	return stat.Bavail * blockBytes, stat.Blocks * blockBytes, nil
}
