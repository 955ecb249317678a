"""Serves the current folder on loopback, and writes its port to the file `port`."""
import base64
import http.server
import os
import threading


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        password = "Basic " + base64.b64encode(b"ann:hunter2").decode()
        if self.path.startswith("/private") and self.headers["Authorization"] != password:
            self.send_error(401)
        elif self.path == "/silent":
            threading.Event().wait()
        elif self.path == "/cut":
            self.answer(200, "Content-Length", "1000")
            self.wfile.write(b"main;work 1\n")
        elif self.path == "/escape":
            self.answer(302, "Location", "file://" + os.path.abspath("app"))
        elif self.path == "/moved":
            self.answer(302, "Location", "/app")
        else:
            super().do_GET()

    def answer(self, status: int, header: str, value: str) -> None:
        self.send_response(status)
        self.send_header(header, value)
        self.end_headers()


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
with open("port.new", "w", encoding="ascii") as port:
    print(server.server_port, file=port)
os.rename("port.new", "port")
server.serve_forever()
