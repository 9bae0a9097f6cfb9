"""A throwaway PostgreSQL server on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from benchmarks.processes import free_port

PASSWORD = "kept-out-of-messages"


def _find_programs():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


PROGRAMS = _find_programs()


class Server:
    def __enter__(self):
        self.port = free_port()
        self._names = (f"pool{number}" for number in itertools.count())
        self._folder = Path(tempfile.mkdtemp(prefix="dealpool-postgres-"))
        # The server refuses to run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        (self._folder / "password").write_text(PASSWORD)
        login = ("-U", "tester", "--pwfile=password", "-A", "scram-sha-256")
        self._run("initdb", "-D", "data", *login, "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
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

    def _run(self, program, *arguments):
        command = [PROGRAMS / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, capture_output=True)
