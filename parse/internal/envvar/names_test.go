package envvar

import (
	"testing"

	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/source"
)

func FuzzDeployedNames(f *testing.F) {
	f.Add("ENV MQ_URL tcp://mq:61616\n- name: MQ_HOST # x\njava -Dmq.url=a --spring.x=b\r\n  - MQ_PORT")
	f.Fuzz(func(t *testing.T, text string) {
		for name, at := range DeployedNames(source.NewFile("run.sh", "", []byte(text)), nil) {
			if settings.Relaxed(at.Text()) != name {
				t.Errorf("%q is placed at %q", name, at.Text())
			}
		}
	})
}
