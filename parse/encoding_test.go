package parse_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/mqlint/mqlint/parse"
)

func TestEncodingsGiveTheSamePlace(t *testing.T) {
	for name, e := range map[string]encoding.Encoding{
		"UTF-8":    unicode.UTF8BOM,
		"UTF-16":   unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"GBK":      simplifiedchinese.GBK,
	} {
		for path, text := range map[string]string{
			"app.xml": `<?xml version="1.0" encoding="` + name + `"?><beans><bean ` + factoryClass + "><constructor-arg\n" +
				`name="brokerURL"><!--消息队列地址--><value>tcp://a:1</value></constructor-arg></bean></beans>`,
			"mq.properties":   "# 消息队列的连接地址\n消息队列地址.jms=" + strings.Repeat(" ", 26) + "tcp://a:1\n",
			"application.yml": "# 消息队列的连接地址\nspring.activemq.broker-url:" + strings.Repeat(" ", 10) + "tcp://a:1\n",
		} {
			t.Run(name+" "+path, func(t *testing.T) {
				raw, err := e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
				if err != nil {
					t.Fatal(err)
				}
				found := open(t, files{path: raw}, parse.Options{}).Models[0].URLs
				if len(found) != 1 {
					t.Fatalf("found %d URLs", len(found))
				}
				at := found[0].Span()
				if p := at.File.Position(at.Start); at.Text() != "tcp://a:1" || p.Line != 2 || p.Column != 38 {
					t.Errorf("found %q at %d:%d, want it at 2:38", at.Text(), p.Line, p.Column)
				}
			})
		}
	}
}
