"""A file host for exported sites."""

from contextlib import contextmanager

from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.responses import RedirectResponse
from starlette.staticfiles import StaticFiles

from tests.service.support import serving

FOLDER = "/my games/solitaire"


class Host:
    """Serves `apps` by the start of the path. Like many hosts, it may redirect index.html."""

    def __init__(self):
        self.apps, self.redirects = {}, True

    def upload(self, site, folder=FOLDER):
        self.apps[folder] = StaticFiles(directory=site, html=True)

    async def __call__(self, scope, receive, send):
        if scope["type"] != "http":
            return
        folder = max((each for each in self.apps if scope["path"].startswith(each)), key=len)
        is_index = self.redirects and scope["path"].endswith("/index.html")
        app = self.apps[folder]
        if is_index and isinstance(app, StaticFiles):
            app = RedirectResponse("./")
        await app(scope | {"root_path": folder}, receive, send)


@contextmanager
def hosting(site, folder=FOLDER):
    """Gives the host, and the site's address."""
    host = Host()
    host.apps[""] = StaticFiles()  # It has nothing.
    host.upload(site, folder)
    with serving(ExceptionMiddleware(host)) as origin:
        host.origin = origin
        yield host, origin + folder
