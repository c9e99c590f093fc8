package model

import "github.com/tuiharness/tuiharness/core/agent/model/wire"

// bytesPerToken is the usual rule of thumb for English and code.
const bytesPerToken = 4

func tokensIn(bytes int) int { return max(1, (bytes+bytesPerToken-1)/bytesPerToken) }

func inputTokens(request *wire.Request) int {
	bytes := len(request.Instructions)
	for _, tool := range request.Tools {
		bytes += len(tool.Name) + len(tool.Schema.Raw)
	}
	for _, message := range request.History {
		for _, text := range message.Texts {
			bytes += len(text)
		}
		for _, result := range message.Results {
			bytes += len(result)
		}
	}
	return tokensIn(bytes)
}

// of fills in the counts that the script has left out.
func (u Usage) of(request *wire.Request, response *wire.Response) wire.Usage {
	bytes := len(response.Thinking) + len(response.Text)
	for _, call := range response.Calls {
		bytes += len(call.Input)
	}
	usage := wire.Usage{Input: max(inputTokens(request), u.Cached), Cached: u.Cached, Output: tokensIn(bytes)}
	if u.Input != nil {
		usage.Input = *u.Input
	}
	if u.Output != nil {
		usage.Output = *u.Output
	}
	return usage
}
