package disk

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/windows"
)

// tryLock creates a kernel object named after the folder's identity, as Windows
// locks no folders. The name is taken until its handle is closed or the process ends.
func tryLock(folder string) (unlock func(), err error) {
	f, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	var id windows.ByHandleFileInformation
	if err := errors.Join(windows.GetFileInformationByHandle(windows.Handle(f.Fd()), &id), f.Close()); err != nil {
		return nil, err
	}
	name := fmt.Sprintf(`Global\mqlint-%x-%x-%x`, id.VolumeSerialNumber, id.FileIndexHigh, id.FileIndexLow)
	mutex, err := windows.CreateMutex(nil, false, windows.StringToUTF16Ptr(name))
	unlock = func() { _ = windows.CloseHandle(mutex) } // it holds no data
	switch {
	case errors.Is(err, windows.ERROR_ALREADY_EXISTS):
		unlock()
		return nil, errBusy
	case errors.Is(err, windows.ERROR_ACCESS_DENIED): // another user's run has it
		return nil, errBusy
	}
	return unlock, err
}
