"""The one table of fields. A learner or a family may bring fields of its own: see `pipeline.catalogue`."""

from typing import Any

from pages.ui.settings import language, learner, own_language, sample
from pages.ui.settings.kinds import Field
from pages.ui.settings.views import compare, experiments, kernel, learn, lesson, practice, recover, subsequences, target

VIEWS = {
    view.page: view
    for view in (
        learn.VIEW,
        target.VIEW,
        recover.VIEW,
        lesson.VIEW,
        practice.VIEW,
        kernel.VIEW,
        subsequences.VIEW,
        compare.VIEW,
        experiments.VIEW,
    )
}

FIELDS: tuple[Field[Any], ...] = (
    *language.FIELDS,
    *own_language.FIELDS,
    *sample.FIELDS,
    *learner.FIELDS,
    *(field for view in VIEWS.values() for field in view.fields),
)
