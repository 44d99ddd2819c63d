from os import PathLike
from typing import Literal, TypeAlias

Color: TypeAlias = Literal["black", "white"]
Rule: TypeAlias = Literal["classic", "abrupt"]
FileName: TypeAlias = str | PathLike[str]
Source: TypeAlias = FileName | bytes
