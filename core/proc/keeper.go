package proc

// Keeper is the path of the keeper executable, or "" to run programs without one. A Go program is its own keeper.
// Set it before the first Start.
var Keeper = defaultKeeper()
