"""The least that a Matrix bot can do, as a yardstick for reply time and memory.

Usage: echo_bot.py HOMESERVER USER PASSWORD
"""

import asyncio
import sys

from nio import AsyncClient, InviteMemberEvent, MatrixRoom, RoomMessageText


async def main(homeserver: str, user: str, password: str) -> None:
    client = AsyncClient(homeserver, user)

    async def join(room: MatrixRoom, _invitation: object) -> None:
        await client.join(room.room_id)

    async def echo(room: MatrixRoom, event: RoomMessageText) -> None:
        if event.sender != client.user_id:
            relation = {"m.in_reply_to": {"event_id": event.event_id}}
            content = {"msgtype": "m.notice", "body": event.body, "m.relates_to": relation}
            await client.room_send(room.room_id, "m.room.message", content)

    client.add_event_callback(join, InviteMemberEvent)
    client.add_event_callback(echo, RoomMessageText)
    await client.login(password)
    await client.sync_forever(timeout=30_000)


asyncio.run(main(*sys.argv[1:]))
