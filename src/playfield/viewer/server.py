"""Serves the page on loopback, to this machine's own browser alone."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from aiohttp import web

from playfield.agents.wire import to_json
from playfield.viewer.library import Library

PAGE = Path(__file__).with_name("page")
HOST = "127.0.0.1"

_NAMES = (HOST, "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def json_reply(value: object, status: int = 200) -> web.Response:
    return web.Response(body=to_json(value), status=status, content_type="application/json")


@web.middleware
async def _guard(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Any site that the user visits can send requests here, even under a name of its own."""
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    # The port is free to differ, as it does through an SSH tunnel.
    if host.partition(":")[0] not in _NAMES:
        raise web.HTTPForbidden(text="Open this page at 127.0.0.1 or localhost.")
    if origin != f"http://{host}" and (origin is not None or request.method != "GET"):
        raise web.HTTPForbidden(text="Only the page itself may ask this.")
    try:
        response = await handler(request)
    except LookupError:
        response = json_reply({"error": "There is no such run, episode or frame."}, 404)
    except ValueError as error:
        response = json_reply({"error": str(error)}, 400)
    response.headers.update(_HEADERS)
    return response


def application(library: Library) -> web.Application:
    files = {file.name: file for file in PAGE.iterdir()}

    async def page(request: web.Request) -> web.StreamResponse:
        return web.FileResponse(files[request.match_info["name"] or "index.html"])

    async def document(request: web.Request) -> web.StreamResponse:
        return json_reply(await asyncio.to_thread(library.document, request.match_info["name"]))

    async def frame(request: web.Request) -> web.StreamResponse:
        return web.FileResponse(library.frame(request.match_info["name"]))

    app = web.Application(middlewares=[_guard])
    app.router.add_get("/data/{name:.+}.json", document)
    app.router.add_get("/frames/{name:.+}", frame)
    app.router.add_get("/{name:[^/]*}", page)
    return app


async def serve(app: web.Application, port: int, announce: Callable[[str], None]) -> None:
    """Until it is cancelled. With port 0, any free one."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port).start()
        announce(f"http://{HOST}:{runner.addresses[0][1]}/")
        await asyncio.Event().wait()
    finally:
        await runner.cleanup()
