"""Writes its arguments, a variable and all of its input to received.json, and ends at Ctrl+D."""

import json
import os
import sys
import tty

tty.setraw(0)
print("\033[?1002h\033[?1006h\033[?2004h", end="")
print(
    '\033[1;31mIt\'s "$(here)"\033[m a/b  c\r\n\r\n[ OK ]  [ Cancel ]\r\n\r\n> [x] Docker\r\n  [ ] Podman',
    flush=True,
)
received = b""
while not received.endswith(b"\x04"):
    received += os.read(0, 4096)
with open("received.json", "w") as file:
    text = received.decode(errors="backslashreplace")
    json.dump([sys.argv[1:], os.environ["GREETING"], text, list(os.get_terminal_size(0))], file)
sys.exit(3)
