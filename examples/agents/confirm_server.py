"""An MCP server whose one tool asks the user to confirm, and returns what they did."""

import json
import sys


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def initialize(params):
    about = {"name": "ops", "version": "1"}
    return {"protocolVersion": params["protocolVersion"], "capabilities": {"tools": {}}, "serverInfo": about}


def list_tools(_):
    return {"tools": [{"name": "deploy", "description": "Deploys", "inputSchema": {"type": "object"}}]}


def deploy(_):
    question = {"message": "Sure?", "requestedSchema": {"type": "object", "properties": {}}}
    send(id="sure", method="elicitation/create", params=question)
    return {"content": [{"type": "text", "text": json.loads(sys.stdin.readline())["result"]["action"]}]}


METHODS = {"initialize": initialize, "tools/list": list_tools, "tools/call": deploy}

for request in map(json.loads, sys.stdin):
    if request["method"] in METHODS:
        send(id=request["id"], result=METHODS[request["method"]](request.get("params")))
    elif "id" in request:
        send(id=request["id"], error={"code": -32601, "message": "Method not found"})
