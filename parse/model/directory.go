package model

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

// directory finds the broker that listens on an address. Of several, it takes the
// one whose file is closest, as Nearest does, without looking at them all.
type directory[B comparable] struct {
	// brokers holds at most two for each key, which is enough to show a tie.
	brokers map[listening][]B
	// byName holds the brokers that have a name of their own.
	byName map[string][]B
}

// listening is one of the ways in which an address leads to the brokers of a place.
type listening struct {
	way        way
	host, port string
	place      place
}

type way uint8

const (
	onThisMachine way = iota
	byListenerHost
	byBrokerName
	// byFolder is for a folder for each container, as in broker-b/activemq.xml.
	byFolder
)

// place is a file, the files of a folder, or all below a folder. The zero place is everywhere.
type place struct {
	file          *source.File
	folder, below string
}

// placesOf returns the places that hold a file, the narrowest first.
func placesOf(f *source.File) []place {
	places := append(make([]place, 0, 3+strings.Count(f.Abs, "/")), place{file: f}, place{folder: path.Dir(f.Path)})
	for i := len(f.Abs) - 1; i >= 0; i-- {
		if f.Abs[i] == '/' || f.Abs[i] == '\\' {
			places = append(places, place{below: f.Abs[:i+1]})
		}
	}
	return append(places, place{})
}

func newDirectory[B comparable]() directory[B] {
	return directory[B]{brokers: map[listening][]B{}, byName: map[string][]B{}}
}

func (d directory[B]) add(b B, places []place, by way, host, port string) {
	for _, at := range places {
		key := listening{by, strings.ToLower(host), port, at}
		known := d.brokers[key]
		if len(known) < 2 && !slices.Contains(known, b) {
			d.brokers[key] = append(known, b)
		} else if at.below != "" {
			return // the wider places hold as many
		}
	}
}

// find returns nil when no broker listens there, or several that are equally close.
func (d directory[B]) find(host, port string, from *source.File) (none B) {
	b, unique := d.within(host, port, place{})
	if b == none || unique {
		return b
	}
	for _, at := range placesOf(from) {
		if b, unique = d.within(host, port, at); unique {
			return b
		} else if b != none {
			break
		}
	}
	return none
}

func (d directory[B]) within(host, port string, at place) (first B, unique bool) {
	var none B
	host = strings.ToLower(host)
	look := func(by way, host string) {
		for _, b := range d.brokers[listening{by, host, port, at}] {
			if first == none {
				first, unique = b, true
			}
			unique = unique && b == first
		}
	}
	look(byListenerHost, host)
	look(byBrokerName, host)
	if label, _, dotted := strings.Cut(host, "."); dotted {
		look(byBrokerName, label)
	}
	if len(d.byName[host]) == 0 {
		look(byFolder, host)
	}
	if IsThisMachine(host) {
		look(onThisMachine, "")
	}
	return first, unique
}

// IsThisMachine reports whether a host means the machine of whoever dials it.
func IsThisMachine(host string) bool { return isLoopback(host) || isWildcardHost(host) }

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || host == "[::1]" || strings.HasPrefix(host, "127.")
}

func isWildcardHost(host string) bool { return host == "0.0.0.0" || host == "[::]" }

// hostMap gives the hosts setting that applies to a file. It may be nil.
type hostMap func(*source.File) map[string]string

// lookup returns the name or file of the broker that the user has mapped an address to.
func (h hostMap) lookup(in *source.File, host, port string) (target string, withPort, found bool) {
	if h == nil {
		return "", false, false
	}
	hosts := h(in)
	if target, found = hosts[host+":"+port]; found {
		return target, true, true
	}
	target, found = hosts[host]
	return target, false, found
}

func isMappedTo(target, name string, file *source.File) bool {
	return name == target || strings.HasSuffix("/"+file.Path, "/"+target)
}
