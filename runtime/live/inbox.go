package live

import (
	"os"
	"time"
)

// inbox is what a connection's reader has got. Its channels are closed when the connection ends.
type inbox[Answer, Message any] struct {
	answers  chan Answer
	messages chan Message
}

func newInbox[Answer, Message any]() inbox[Answer, Message] {
	const room = 1000
	return inbox[Answer, Message]{make(chan Answer, room), make(chan Message, room)}
}

func (in inbox[Answer, Message]) close() {
	close(in.answers)
	close(in.messages)
}

var errHungUp = Refusal{Cause: "the broker has closed the connection", dropped: true}

func (in inbox[Answer, Message]) answer() (answer Answer, err error) {
	select {
	case answer, open := <-in.answers:
		if !open {
			return answer, errHungUp
		}
		return answer, nil
	case <-time.After(answerTime):
		return answer, os.ErrDeadlineExceeded
	}
}

func (in inbox[Answer, Message]) receive(most int, wait time.Duration) (got []Message, err error) {
	for len(got) < most {
		select {
		case m, open := <-in.messages:
			if !open {
				return got, errHungUp
			}
			got = append(got, m)
		case <-time.After(max(wait, time.Millisecond)):
			return got, nil
		}
	}
	return got, nil
}
