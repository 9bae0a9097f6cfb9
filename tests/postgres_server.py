"""A throwaway PostgreSQL server on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from benchmarks.processes import free_port

PASSWORD = "kept-out-of-messages"


def _find_programs():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


PROGRAMS = _find_programs()
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")

# Fewer server connections than clients, and each transaction on the next of them.
_POOLER = """
[databases]
* = host=127.0.0.1 port={server}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    def __enter__(self):
        self.port = free_port()
        self._names = (f"pool{number}" for number in itertools.count())
        self.folder = Path(tempfile.mkdtemp(prefix="dealpool-postgres-"))
        # The server refuses to run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        (self.folder / "password").write_text(PASSWORD)
        login = ("-U", "tester", "--pwfile=password", "-A", "scram-sha-256")
        self._run("initdb", "-D", "data", *login, "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "fast")

    def url(self, database):
        return f"postgresql://tester:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        name = next(self._names)
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_database(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    @contextmanager
    def pooled(self, url):
        """The address of the same database through a real PgBouncer in transaction mode."""
        port = free_port()
        (self.folder / "users").write_text(f'"tester" "{PASSWORD}"\n')
        (self.folder / "pooler.ini").write_text(_POOLER.format(server=self.port, port=port))
        command = ["timeout", "600", PGBOUNCER, "--quiet", "pooler.ini"]
        with subprocess.Popen(command, cwd=self.folder, user=self._user) as pooler:
            try:
                while not _is_listening(port):
                    assert pooler.poll() is None, "PgBouncer did not start"
                    time.sleep(0.02)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.terminate()

    def _run(self, program, *arguments):
        command = [PROGRAMS / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=self._user, check=True, capture_output=True)
