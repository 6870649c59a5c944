package loopback

import (
	"errors"
	"testing"
)

func TestReservedPortStaysFreeForItsBrokerOnly(t *testing.T) {
	address, lock, err := Reserve(false)
	if err != nil {
		t.Fatal(err)
	}
	if second, err := bind(address, true); err == nil {
		t.Error("the lock can be taken twice", second.Close())
	}
	listener, err := bind(address, false)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(listener.Close(), lock.Close()); err != nil {
		t.Error(err)
	}
}
