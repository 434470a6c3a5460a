"""Serves a folder on loopback as a plain web host would. usage: serve.py FOLDER PORT"""

import functools
import http.server
import sys


class Handler(http.server.SimpleHTTPRequestHandler):
    # Some systems call a script plain text, which a browser refuses to run.
    extensions_map = {**http.server.SimpleHTTPRequestHandler.extensions_map, ".js": "text/javascript"}

    def log_message(self, *_):
        pass

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            pass  # The tab has been closed.


class Server(http.server.ThreadingHTTPServer):
    # The page asks for all of a mode's files at once.
    request_queue_size = 64


folder, port = sys.argv[1], int(sys.argv[2])
try:
    server = Server(("127.0.0.1", port), functools.partial(Handler, directory=folder))
except OSError as error:
    print(f"error: Port {port} cannot be used: {error.strerror}. Choose another with --port.", file=sys.stderr)
    sys.exit(2)
print(f"Play at http://127.0.0.1:{server.server_port}/ and stop with Ctrl+C.", flush=True)
try:
    server.serve_forever()
except KeyboardInterrupt:
    pass
