package mcp

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/server/rpc"
)

// batchPolicy says whether a transport passes a batch of valid messages on to the SDK. MCP has had no batches since
// its version 2025-06-18.
type batchPolicy int

const (
	// refuseBatches is for stdio, where the SDK would end the MCP session of a client of a later version.
	refuseBatches batchPolicy = iota
	passBatches
)

// refusalOf returns JSON-RPC's reply to a message that the SDK must not get, or else nil. The SDK would answer such
// a message with plain text, under another id, or not at all.
func refusalOf(message []byte, policy batchPolicy) []byte {
	members, isBatch, failure := rpc.Split(message)
	if failure != nil {
		return rpc.EncodeError(nil, failure)
	}
	allValid := !slices.ContainsFunc(members, func(member json.RawMessage) bool { return checkMessage(member) != nil })
	switch {
	case !isBatch && allValid:
		return nil
	case !isBatch:
		return rpc.EncodeError(rpc.IDOf(message), checkMessage(message))
	case allValid && policy == passBatches:
		return nil
	default:
		return refuseBatch(members)
	}
}

// refuseBatch answers each member under its own id, so that the client waits for none of them.
func refuseBatch(members []json.RawMessage) []byte {
	responses := make([][]byte, len(members))
	for index, member := range members {
		failure := checkMessage(member)
		if failure == nil {
			failure = rpc.Errorf(rpc.InvalidRequest, "the batch was not run: send each message by itself")
		}
		responses[index] = rpc.EncodeError(rpc.IDOf(member), failure)
	}
	return rpc.EncodeBatch(responses)
}

// checkMessage takes a request, a notification, or the client's response to a request of the server's.
func checkMessage(message json.RawMessage) *rpc.Error {
	parsed := gjson.ParseBytes(message)
	isRequest := parsed.Get("method").Type == gjson.String
	isResponse := parsed.Get("result").Exists() || parsed.Get("error").Exists()
	if !isRequest && !isResponse {
		return rpc.Errorf(rpc.InvalidRequest, "a request must be an object whose method is a string")
	}
	if id := parsed.Get("id"); id.Exists() && !isValidID(id) {
		return rpc.Errorf(rpc.InvalidRequest, "in MCP, id must be a string or an integer")
	}
	if _, err := jsonrpc.DecodeMessage(message); err != nil {
		return rpc.Errorf(rpc.InvalidRequest, "the message is not JSON-RPC 2.0: %v", err)
	}
	return nil
}

// isValidID also takes an integer that is written as 1.0.
func isValidID(id gjson.Result) bool {
	if id.Type != gjson.Number {
		return id.Type == gjson.String
	}
	if _, err := strconv.ParseInt(id.Raw, 10, 64); err == nil {
		return true
	}
	return id.Num == float64(int64(id.Num))
}
