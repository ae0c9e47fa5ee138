"""The script that runs a user's regular expression, in a process that `user_regex` can stop.

Standard input has the expression as a line of JSON, and then a word a line. The reply is a JSON
object, with `found` (a 1 or a 0 for each word) or with `error`. It is empty if memory runs out.
"""

import faulthandler
import json
import sys

import regex

_LONGEST_LIFE_SECONDS = 60


def reply() -> dict[str, str]:
    expression = json.loads(sys.stdin.buffer.readline())
    try:
        search = regex.compile(expression, regex.IGNORECASE).search
        words = (line[:-1].decode(errors="surrogatepass") for line in sys.stdin.buffer)
        return {"found": "".join("1" if search(word) else "0" for word in words)}
    except MemoryError:
        return {}
    except Exception as error:  # Some malformed expressions raise other errors than regex.error.
        return {"error": str(error)}


if __name__ == "__main__":
    # If the parent is killed, nothing else would end this process.
    faulthandler.dump_traceback_later(_LONGEST_LIFE_SECONDS, exit=True)
    json.dump(reply(), sys.stdout)
