"""What users give us: forms, fields, names, documents and files."""

from arbitro.inputs.fields import Flag as Flag
from arbitro.inputs.fields import Name as Name
from arbitro.inputs.fields import Parsed as Parsed
from arbitro.inputs.fields import parse_flag as parse_flag
from arbitro.inputs.fields import parse_number as parse_number
from arbitro.inputs.fields import parse_whole as parse_whole
from arbitro.inputs.fields import reading as reading
from arbitro.inputs.fields import real as real
from arbitro.inputs.fields import whole as whole
from arbitro.inputs.fields import word as word
from arbitro.inputs.forms import Form as Form
from arbitro.inputs.forms import field_name as field_name
from arbitro.inputs.forms import read as read
from arbitro.inputs.names import fold as fold
from arbitro.inputs.names import listed as listed
from arbitro.inputs.names import pick as pick
from arbitro.inputs.names import printable as printable
from arbitro.inputs.names import shown as shown
from arbitro.inputs.names import unknown as unknown
from arbitro.inputs.questions import Question as Question
