"""Every format for a sample. To add one, add a row.

`read` takes the text and the `Answers`, and gives a `Listing`. `write` takes words and their labels.
A text that no row recognises is read by the first.
"""

from regkern_core.formats.format import Format
from regkern_core.formats.samples import contests
from regkern_core.formats.samples.table import read_table
from regkern_core.formats.samples.writers import sample_abbadingo, sample_csv

SAMPLE_FORMATS = (
    Format("CSV", ".csv", read=read_table, write=sample_csv),
    Format("Abbadingo", ".txt", recognise=contests.is_abbadingo, read=contests.read_abbadingo, write=sample_abbadingo),
    Format("PAutomaC", ".txt", recognise=contests.is_pautomac, read=contests.read_pautomac),
    Format("StaMinA", ".txt", recognise=contests.is_stamina, read=contests.read_stamina),
)
