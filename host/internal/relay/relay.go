// Package relay is the native-messaging host: it joins one browser profile to
// the service and only forwards.
package relay

import (
	"errors"
	"io"

	"github.com/pillion-browser/pillion/protocol"
)

// Run copies bytes both ways until either side closes. The extension then
// starts a new relay. If connect fails, the extension is told why, and
// that the command fix may mend it.
func Run(browser io.ReadWriteCloser, fix string, connect func() (io.ReadWriteCloser, error)) error {
	service, err := connect()
	if err != nil {
		notice, _ := protocol.Marshal(map[string]any{
			"method": "link.failed",
			"params": map[string]string{"message": "Pillion's relay failed: " + err.Error() + ".", "fix": fix},
		})
		return errors.Join(err, protocol.NewNativeConn(browser).Write(notice))
	}
	defer service.Close()
	ended := make(chan error, 2)
	forward := func(to io.Writer, from io.Reader) {
		_, err := io.Copy(to, from)
		ended <- err
	}
	go forward(service, browser)
	go forward(browser, service)
	return <-ended
}
