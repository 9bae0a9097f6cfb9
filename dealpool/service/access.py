"""The token that a caller needs to change the pool, or to see what is hidden."""

import hashlib
import hmac
import os
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import Depends, Request, Security
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from dealpool.service.problems import RefusalError

_BEARER = HTTPBearer(
    scheme_name="token", description="The value of DEALPOOL_TOKEN.", auto_error=False
)
Credentials = Annotated[HTTPAuthorizationCredentials | None, Security(_BEARER)]


class Access:
    """Checks callers' tokens. It compares digests, so the time taken hides the token's length."""

    def __init__(self, token: str | None, hide_solutions: bool) -> None:
        secret = (os.environ.get("DEALPOOL_TOKEN", "") if token is None else token).strip()
        self._digest = hashlib.sha256(os.fsencode(secret)).digest() if secret else None
        self.hides_solutions = hide_solutions

    def check(self, credentials: HTTPAuthorizationCredentials | None, action: str) -> None:
        """Refuse a caller without the token. `action`, as "Changing tags", starts the message."""
        if self._digest is None:
            message = f"{action} needs a token, and this server has no DEALPOOL_TOKEN set."
            raise RefusalError(HTTPStatus.FORBIDDEN, "forbidden", message)
        # Headers are decoded as Latin-1, so this gives back the bytes that were sent.
        offered = credentials.credentials.encode("latin-1").strip() if credentials else b""
        if not hmac.compare_digest(hashlib.sha256(offered).digest(), self._digest):
            message = f"{action} needs the server's token, sent as Authorization: Bearer TOKEN."
            challenge = {"WWW-Authenticate": "Bearer"}
            raise RefusalError(HTTPStatus.UNAUTHORIZED, "unauthorized", message, challenge)

    async def check_request(self, request: Request, action: str) -> None:
        """As `check`, for a route that seldom needs the token, and so does not ask for it first."""
        self.check(await _BEARER(request), action)

    def guard(self, action: str) -> Any:
        """A dependency that refuses callers without the token."""

        async def check(credentials: Credentials) -> None:
            self.check(credentials, action)

        return Depends(check)
