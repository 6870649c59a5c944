package words

import "testing"

func TestOnlyANameWithOneMeaningIsMisspelt(t *testing.T) {
	names := []string{
		"useAsyncSend", "alwaysSyncSend", "maxReconnectDelay", "maximumRedeliveries", "timeout", "deleteAllMessagesOnStartup",
		"wireFormat.maxFrameSize", "tcp", "http", "https", "failover", "readTimeout", "close-timeout", "sendAck", "backOff", "useLock", "blockSize",
	}
	for _, c := range []struct {
		written, meant string
		want           bool
	}{
		{"timout", "timeout", true},
		{"useAsynSend", "useAsyncSend", true},
		{"wireformat.maxFrameSize", "wireFormat.maxFrameSize", true},
		{"deleteAllMessageOnStartup", "deleteAllMessagesOnStartup", true},
		{"close-timout", "close-timeout", true},
		{"tpc", "tcp", true},
		{"failovr", "failover", true},
		{"useSyncSend", "useAsyncSend", false},
		{"minReconnectDelay", "maxReconnectDelay", false},
		{"minimumRedeliveries", "maximumRedeliveries", false},
		{"tcps", "tcp", false},
		{"httpz", "http", false},
		{"useBlock", "useLock", false},
		{"sendBack", "sendAck", false},
		{"timeout2", "timeout", false},
	} {
		if got := Misspelt(c.written, c.meant, names); got != c.want {
			t.Errorf("%s for %s: got %t", c.written, c.meant, got)
		}
	}
}

func TestANameIsNoSlipForItsOpposite(t *testing.T) {
	names := []string{"useAsyncSend", "maxReconnectDelay", "maximumRedeliveries", "processNonPersistent"}
	for _, written := range []string{"useSyncSend", "minReconnectDelay", "minimumRedeliveries", "processPersistent"} {
		if nearest, near := Nearest(written, names); near {
			t.Errorf("%s was taken for %s", written, nearest)
		}
	}
	if nearest, _ := Nearest("maxiumRedeliverys", names); nearest != "maximumRedeliveries" {
		t.Errorf("got %q for a name with three slips", nearest)
	}
}
