"""Real PostgreSQL and nginx, on loopback and in folders of their own."""

import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from scripts import services
from tests.servers import eventually

PASSWORD = "hunter-of-crowns"
MANUAL = Path(__file__).parents[2] / "docs/hosts/hosting.md"


def program(name):
    found = services.find(name)
    assert found, f"These tests need {name}. `python3 check.py` installs it, or says how."
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


class Postgres:
    def __init__(self):
        # PostgreSQL will not run as root, and nobody else may enter pytest's folders.
        self.folder = Path(tempfile.mkdtemp(prefix="crownlands-postgres-"))
        self.user = {"user": "nobody"} if os.geteuid() == 0 else {}
        if self.user:
            shutil.chown(self.folder, "nobody")
        self.port = free_port()
        self.programs = Path(program("initdb")).resolve().parent
        (self.folder / "password").write_text(PASSWORD)
        (self.folder / "password").chmod(0o644)
        options = "-D data -U games --pwfile=password -A password -E UTF8 --no-locale --no-sync"
        made = subprocess.run(
            [self.programs / "initdb", *options.split()],
            cwd=self.folder,
            capture_output=True,
            text=True,
            **self.user,
        )
        assert made.returncode == 0, made.stderr
        self.start()

    def start(self):
        options = f"-D data -h 127.0.0.1 -p {self.port} -F -c unix_socket_directories="
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [self.programs / "postgres", *options.split()],
                cwd=self.folder,
                stderr=log,
                **self.user,
            )
        eventually(self._answers)

    def _answers(self):
        import psycopg

        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            self.run("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def stop(self):
        """With no checkpoint and no goodbye, as in a crash."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(20)

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def address(self, name):
        return f"postgresql://games:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def run(self, statement):
        import psycopg

        with psycopg.connect(self.address("postgres"), autocommit=True) as db:
            db.execute(statement)

    def new_database(self):
        """One at a time: emptying it costs far less than making another."""
        self.run("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return self.address("postgres")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


def self_signed(folder, name):
    """The files of a certificate for a name such as `DNS:games.example.org`, and of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    options = (
        "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 "
        f"-subj /CN=test -addext subjectAltName={name}"
    )
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([program("openssl"), *options.split(), *files], check=True, capture_output=True)
    return certificate, key


@contextmanager
def nginx(folder, port, upstream):
    """The manual's configuration, with only its ports and files changed. Gives the certificate."""
    certificate, key = self_signed(folder, "DNS:games.example.org")
    [site, main] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.S)
    for printed, ours in {
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "127.0.0.1:8765": f"127.0.0.1:{upstream}",
        "/etc/letsencrypt/live/games.example.org/fullchain.pem": certificate,
        "/etc/letsencrypt/live/games.example.org/privkey.pem": key,
    }.items():
        assert site.count(printed) == 1, printed
        site = site.replace(printed, str(ours))
    assert site.count("listen ") == 1, "A test listens on loopback alone."
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    spools = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid;\n"
        f"{main}http {{ access_log access.log; {spools}\n{site}}}"
    )
    errors = folder / "error.log"
    process = subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", errors])

    def listening():
        assert process.poll() is None, errors.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(listening)
        yield certificate
    finally:
        process.terminate()
        process.wait(20)
