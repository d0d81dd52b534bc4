import socket

from blackjack.ui.web.server.network import listen


def test_small_messages_are_sent_at_once():
    (server,) = listen([], 0)
    with server, socket.create_connection(server.getsockname()), server.accept()[0] as accepted:
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
