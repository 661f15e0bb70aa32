"""A bounded cache for the look-ups that every move makes."""

from collections.abc import Callable
from functools import cache, wraps
from itertools import count
from typing import Any, TypeVar, TypeVarTuple, cast

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


def memo(most: int) -> Callable[[Callable[[*_Arguments], _Result]], Callable[[*_Arguments], _Result]]:
    """Forgets everything once it holds so many results. That is cheaper than `lru_cache`'s order of use."""

    def remembering(function: Callable[[*_Arguments], _Result]) -> Callable[[*_Arguments], _Result]:
        misses = count(1)

        @wraps(function)
        def work_out(*arguments: *_Arguments) -> _Result:
            if next(misses) % most == 0:
                remembered.cache_clear()
            return function(*arguments)

        remembered: Any = cache(work_out)
        return cast("Callable[[*_Arguments], _Result]", remembered)

    return remembering
