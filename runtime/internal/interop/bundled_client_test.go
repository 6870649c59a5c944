package interop

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/client"
)

func TestBundledClient(t *testing.T) {
	needJars(t)
	t.Parallel()
	s := activeMQ(t, "testdata/listeners.xml")
	checks := map[string]func(t *testing.T, url string){
		"queue": bundledQueue, "topic": bundledTopic, "to Java and back": bundledMeetsJava,
		"container rolls back": bundledPoison(model.Rollback), "container recovers": bundledPoison(model.Recover),
	}
	for _, r := range []route{{"tcp", ""}, {"ssl", ""}, {"http", ""}, {"http", gzip}, {"https", ""}} {
		for name, check := range checks {
			beside(t, r.String()+"/"+name, func(t *testing.T) { check(t, s.url(t, "listeners", r.listener)+r.options) })
		}
	}
}

func bundledQueue(t *testing.T, url string) {
	a, queue := newApp(t, url, func(s *client.Settings) { s.QueuePrefetch = 4 }), newQueue()
	a.send(queue, numbers(20)...)
	a.consume(queue).expectOnly(numbers(20)...)
	a.close()
	newApp(t, url).consume(queue).expectOnly()
}

func bundledTopic(t *testing.T, url string) {
	publisher, topic := newApp(t, url), newTopic()
	publisher.send(topic, "too early")
	first, second := newApp(t, url).consume(topic), newApp(t, url).consume(topic)
	publisher.send(topic, numbers(5)...)
	first.expectOnly(numbers(5)...)
	second.expectOnly(numbers(5)...)
}

// bundledMeetsJava has the Java client read and write each text, as a broker
// would pass on a body that only the bundled client can read.
func bundledMeetsJava(t *testing.T, url string) {
	texts := []string{"", "Grüße 消息 🚀 \x00 <&>\r\n", strings.Repeat("large é ", 30_000)}
	for _, compress := range []bool{false, true} {
		a, out, back := newApp(t, url, func(s *client.Settings) { s.Compress = compress }), newQueue(), newQueue()
		a.send(out, texts...)
		if got := java(t, "relay", url, out.Name, back.Name, "3"); !slices.Equal(got, texts) {
			t.Errorf("Java read %.40q, want %.40q", got, texts)
		}
		a.consume(back).expectOnly(texts...)
	}
}

func bundledPoison(failure model.Failure) func(*testing.T, string) {
	return func(t *testing.T, url string) {
		a, queue := newApp(t, url), newQueue()
		a.send(queue, poison, "good")
		a.listen(client.Subscription{Destination: queue}, failure).expectOnly(append(slices.Repeat([]string{poison}, 7), "good")...)
		a.close()
		after := newApp(t, url)
		dead := client.Subscription{Destination: model.Destination{Name: "ActiveMQ.DLQ"}, Selector: "to = '" + queue.Name + "'"}
		after.listen(dead, model.Acknowledged).expectOnly(poison)
		after.consume(queue).expectOnly()
	}
}

func TestBundledClientFailsOver(t *testing.T) {
	needJars(t)
	t.Parallel()
	for _, scheme := range []string{"tcp", "http"} {
		beside(t, scheme, func(t *testing.T) {
			var a *app
			var fromQueue, fromTopic *inbox
			queue, topic := newQueue(), newTopic()
			testFailover(t, activeMQ, scheme, func(url string) (dialled string) {
				if a == nil {
					a = newApp(t, url)
					fromQueue, fromTopic = a.consume(queue), a.consume(topic)
				}
				a.send(queue, numbers(3)...)
				a.send(topic, numbers(3)...)
				fromQueue.expectOnly(numbers(3)...)
				fromTopic.expectOnly(numbers(3)...)
				a.loop.Do(func() { dialled = a.dialled })
				return dialled
			})
		})
	}
}

func TestBundledClientAcrossChain(t *testing.T) {
	needJars(t)
	t.Parallel()
	testChain(t, activeMQ, func(t *testing.T, from, to string, wait time.Duration) reach {
		near, queue := newApp(t, from), newQueue()
		far := newApp(t, to).consume(queue)
		near.send(queue, numbers(10)...)
		arrived := len(far.take(10, wait))
		return reach{arrived, len(near.consume(queue).take(10-arrived, patience))}
	})
}
