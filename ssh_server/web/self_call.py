"""A host's trial of its own page: a socket that is opened as a tab's is, up to a first screen."""

import asyncio
import base64
import secrets
import socket

from app.errors import Refusal
from app.ui.screens.welcome import WelcomeScreen

_KEY_BYTES = 16


async def visit_the_page(line: socket.socket) -> None:
    """Writes the request itself, since aiohttp's client takes no socket that is already open.

    A server's frames are not masked, so the screen's title can be found among their bytes.
    """
    key = base64.b64encode(secrets.token_bytes(_KEY_BYTES)).decode()
    request = [
        "GET /socket?columns=80&rows=24 HTTP/1.1",
        "Host: localhost",
        "Origin: http://localhost",
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        f"Sec-WebSocket-Key: {key}",
    ]
    reader, writer = await asyncio.open_connection(sock=line)
    try:
        writer.write("\r\n".join([*request, "", ""]).encode())
        status = (await reader.readline()).decode().strip()
        if not status.startswith("HTTP/1.1 101"):
            raise Refusal(status)
        await reader.readuntil(str(WelcomeScreen.TITLE).encode())
    except asyncio.IncompleteReadError:
        raise Refusal("no first screen") from None
    finally:
        writer.close()
