"""Answers, steps, rules, errors, messages and the work budget; knows no game."""

from arbitro.core.answers import Answer as Answer
from arbitro.core.answers import Illegal as Illegal
from arbitro.core.answers import Step as Step
from arbitro.core.answers import refuse as refuse
from arbitro.core.errors import ArbitroError as ArbitroError
from arbitro.core.errors import TooMuchWork as TooMuchWork
from arbitro.core.language import Lang as Lang
from arbitro.core.language import Text as Text
from arbitro.core.language import in_words as in_words
from arbitro.core.language import is_message as is_message
from arbitro.core.language import locale_language as locale_language
from arbitro.core.language import percent as percent
from arbitro.core.language import spell as spell
from arbitro.core.rules import Reading as Reading
from arbitro.core.rules import Rule as Rule
