"""A stand-in for an agent's `status` and `login` commands, with its provider in the same process."""

import os
import secrets
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

CODE = "one-time/c0de"
STATE = secrets.token_hex()
token = Path(os.environ["STAND_IN_HOME"], "token")
received = []
done = threading.Event()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = {name: values[0] for name, values in parse_qs(url.query).items()}
        if url.path == "/authorize":
            self.answer(200, body=b"<form method=post><button>Authorize</button></form>")
        elif url.path == "/callback":
            received.append(query)
            self.answer(302, location="/success")
        elif url.path == "/success":
            self.answer(200)
            done.set()
        else:
            self.answer(404)

    def do_POST(self):
        listener = parse_qs(urlsplit(self.path).query)["redirect_uri"][0]
        self.answer(302, location=f"{listener}?{urlencode({'code': CODE, 'state': STATE})}")

    def answer(self, status, body=b"", location=None):
        self.send_response(status)
        self.send_header(*(("Location", location) if location else ("Content-Type", "text/html")))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def serve():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port


if sys.argv[1] == "status":
    sys.exit(0 if token.exists() else "Not logged in")
if os.environ.get("BROWSER"):
    query = urlencode({"redirect_uri": f"http://localhost:{serve()}/callback", "state": STATE})
    subprocess.run([os.environ["BROWSER"], f"http://127.0.0.1:{serve()}/authorize?{query}"], check=True)
    done.wait()
else:
    received.append({"code": input("Paste the code: "), "state": STATE})
if received != [{"code": CODE, "state": STATE}]:
    sys.exit(f"the provider refused {received[0]['code']}, with access_token=abcdefgh")
token.write_text("ok")
