package observe

// Queueing is the result of the holdup scenario. It counts the good messages.
type Queueing struct {
	Sent    int `json:"sent"`
	Handled int `json:"handled"`
	Expired int `json:"expired"`
	// WaitedMs is how long the last one that was handled had waited, or Endless
	// when some are still waiting.
	WaitedMs int64 `json:"waitedMs"`
	// Doubled counts the extra copies that another subscriber of the topic got.
	Doubled int `json:"doubled"`
}

// Shares is the result of the spread scenario.
type Shares struct {
	// Sent is the number for each broker.
	Sent int `json:"sent"`
	// Handled counts by the broker that was sent to.
	Handled map[string]int `json:"handled"`
}

// StoreUse is the result of the expiry scenario.
type StoreUse struct {
	// Outcome is that of a persistent send to another queue: Connected if it went through.
	Outcome Outcome `json:"outcome"`
}

// Copies is the result of the broadcast scenario. Its maps are by the subscriber's broker.
type Copies struct {
	Sent int `json:"sent"`
	// Received counts different messages, and Doubled the extra copies.
	Received map[string]int `json:"received"`
	Doubled  map[string]int `json:"doubled"`
}
