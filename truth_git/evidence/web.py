"""Fetching a URL that came from untrusted text: GET only, public addresses only, within a time and a size."""

import ipaddress
import socket
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

import httpx

from truth_git.errors import Unanswered
from truth_git.evidence.deadline import within

SECONDS = 15.0
LARGEST_BODY = 2 << 20
_MOST_REDIRECTS = 5
#: IPv6 ranges that carry an IPv4 address in their last four bytes.
_WRAPPERS = tuple(map(ipaddress.IPv6Network, ("::ffff:0:0/96", "64:ff9b::/96", "::/96")))


class Page(NamedTuple):
    #: That of each redirect, then the last.
    statuses: tuple[int, ...]
    body: bytes
    is_whole: bool
    content_type: str
    encoding: str

    @property
    def status(self) -> int:
        return self.statuses[-1]


def resolve(host: str, port: int) -> list[str]:
    return list(dict.fromkeys(str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)))


def is_public(address: str) -> bool:
    parsed = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(parsed, ipaddress.IPv6Address):
        if parsed.sixtofour or any(parsed in network for network in _WRAPPERS):
            return is_public(str(parsed.sixtofour or ipaddress.IPv4Address(parsed.packed[-4:])))
        if parsed.is_site_local or parsed.is_reserved:
            return False
    return parsed.is_global and not parsed.is_multicast


def get_trusted(url: str, headers: Mapping[str, str] | None = None) -> Page:
    """For a server that the user configured, wherever it is, with any password that its URL holds."""
    return get(url, allow_private=True, headers=headers, with_password=True)


def get(
    url: str, *, allow_private: bool, headers: Mapping[str, str] | None = None, with_password: bool = False
) -> Page:
    """`headers` go to the first URL's own scheme, host and port, and never along a redirect to another."""
    deadline = time.monotonic() + SECONDS
    allows = (lambda address: True) if allow_private else is_public

    def follow() -> Page:
        first = target = httpx.URL(url)
        statuses: tuple[int, ...] = ()
        while len(statuses) <= _MOST_REDIRECTS:
            if target.scheme not in ("http", "https") or not target.host or (target.userinfo and not with_password):
                raise Unanswered("only http and https URLs with no password in them are fetched")
            is_home = (target.scheme, target.host, target.port) == (first.scheme, first.host, first.port)
            page, location = _get_once(target, dict(headers or {}) if is_home else {}, allows, deadline)
            statuses += page.statuses
            if not location:
                return page._replace(statuses=statuses)
            target = target.join(location)
        raise Unanswered(f"it redirects more than {_MOST_REDIRECTS} times")

    try:
        return within(SECONDS, follow)
    except httpx.TimeoutException as error:
        raise Unanswered(f"there was no answer within {SECONDS:g} s") from error
    except (httpx.LocalProtocolError, httpx.InvalidURL, ValueError, OverflowError) as error:
        # Their text may repeat a header, and so a token.
        raise Unanswered("no valid request can be made from it") from error
    except (httpx.HTTPError, OSError) as error:
        raise Unanswered(f"the host could not be reached: {error}") from error


def _get_once(
    url: httpx.URL, headers: dict[str, str], allows: Callable[[str], bool], deadline: float
) -> tuple[Page, str]:
    host = url.raw_host.decode()
    addresses = resolve(host, url.port or (443 if url.scheme == "https" else 80))
    if not all(map(allows, addresses)):
        raise Unanswered(f"{host} is a loopback or private address, and truth.allow-private-addresses is not set")
    headers |= {"Host": url.netloc.decode(), "User-Agent": "git-truth", "Accept-Encoding": "identity"}
    # The request names the address that was just checked, so no second look-up and no proxy can swap it.
    with httpx.Client(transport=httpx.HTTPTransport()) as client:
        for address in addresses:
            try:
                with client.stream(
                    "GET",
                    url.copy_with(host=address),
                    headers=headers,
                    extensions={"sni_hostname": host},
                    timeout=httpx.Timeout(
                        max(0.1, deadline - time.monotonic()), connect=SECONDS / min(3, len(addresses))
                    ),
                    auth=(url.username, url.password) if url.userinfo else None,
                ) as response:
                    location = response.headers["location"] if response.has_redirect_location else ""
                    return _page(response, deadline), location
            except (httpx.ConnectError, httpx.ConnectTimeout):
                if address == addresses[-1] or time.monotonic() > deadline:
                    raise
    raise Unanswered(f"{host} has no address")


def _page(response: httpx.Response, deadline: float) -> Page:
    body = bytearray()
    # A packed body could unpack to any size, so one that comes unasked is left unread.
    is_whole = response.headers.get("content-encoding", "identity") == "identity"
    for chunk in response.iter_raw() if is_whole and not response.has_redirect_location else ():
        body += chunk
        if len(body) > LARGEST_BODY or time.monotonic() > deadline:
            is_whole = False
            break
    kind = response.headers.get("content-type", "")
    return Page((response.status_code,), bytes(body[:LARGEST_BODY]), is_whole, kind, response.encoding or "utf-8")
