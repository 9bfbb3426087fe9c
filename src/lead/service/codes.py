"""Short codes that name tables, and the credentials that own seats."""

import hashlib
import secrets
import unicodedata

# Nothing that is misread aloud or on paper (0 O 1 I L), and no vowels to spell words with.
ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 6
LONG_CODE_LENGTH = 18


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def new_long_code() -> str:
    """For a link or a key that no amount of guessing may find."""
    return "".join(secrets.choice(ALPHABET) for _ in range(LONG_CODE_LENGTH))


def read_code(typed: str) -> str:
    """The code in what a person typed or pasted: any case, spaces and dashes, or a whole link."""
    link = unicodedata.normalize("NFKC", typed).strip().partition("?")[0]
    last_part = link.rstrip("/").rpartition("/")[2]
    return "".join(filter(str.isalnum, last_part)).upper()


def read_key(typed: str) -> str:
    """Likewise for a key, which in a link follows the `#`."""
    return read_code(typed.rpartition("#")[2])


def in_groups(code: str) -> str:
    """For copying by hand."""
    return "-".join(code[at : at + CODE_LENGTH] for at in range(0, len(code), CODE_LENGTH))


def new_credential() -> str:
    return secrets.token_urlsafe(32)


def hash_of(secret: str) -> str:
    """All that is stored of a credential or a key. Each is too random to be found from it."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def player_of(credential: str) -> str:
    """Who a browser is until it signs in or out."""
    return hash_of(credential)


def receipt_for(player: str, command_id: str) -> bytes:
    return hashlib.blake2b(f"{player} {command_id}".encode(), digest_size=12).digest()
