//go:build !linux && !darwin && !windows

package diskspace

import "errors"

func readSpace(string) (freeBytes, totalBytes uint64, err error) { return 0, 0, errors.ErrUnsupported }
