package runtime

import "github.com/mqlint/mqlint/runtime/internal/activemq"

// Installation says where real ActiveMQ is. One of Home and ClassPath is needed.
type Installation struct {
	// Home is an ActiveMQ installation, or a folder of its jars.
	Home      string
	ClassPath string
}

// ActiveMQ returns the runner of real ActiveMQ, which runs in Java processes on
// loopback and in real time. Its error says what is missing.
func ActiveMQ(where Installation) (*Runner, error) {
	engine, err := activemq.New(activemq.Options{Home: where.Home, ClassPath: where.ClassPath})
	if err != nil {
		return nil, err
	}
	// The processes mostly wait, so there may be more of them than cores.
	const stages = 8
	r := newRunner("activemq", engine, stages)
	r.Version, r.close = engine.Version(), engine.Close
	return r, nil
}
