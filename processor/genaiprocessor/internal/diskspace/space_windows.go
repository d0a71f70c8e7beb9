package diskspace

import "golang.org/x/sys/windows"

func readSpace(directory string) (freeBytes, totalBytes uint64, err error) {
	path, err := windows.UTF16PtrFromString(directory)
	if err != nil {
		return 0, 0, err
	}
	err = windows.GetDiskFreeSpaceEx(path, &freeBytes, &totalBytes, nil)
	return freeBytes, totalBytes, err
}
