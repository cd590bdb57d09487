"""Every format for a sample. To add one, add a row."""

from regkern_core.formats.format import Format
from regkern_core.formats.samples.writers import sample_abbadingo, sample_csv

SAMPLE_FORMATS = (
    Format("CSV", ".csv", write=sample_csv),
    Format("Abbadingo", ".txt", write=sample_abbadingo),
)
