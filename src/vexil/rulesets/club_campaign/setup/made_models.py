"""Lets a model that is made from a club's rules be pickled, for the process that reads strangers' files."""

from __future__ import annotations

import copyreg
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

if TYPE_CHECKING:
    from pydantic._internal._model_construction import ModelMetaclass
else:
    ModelMetaclass = type(BaseModel)


class MadeFromRules(ModelMetaclass):
    """Each of its classes has a `recipe`: the function that made it, and that function's arguments."""


def _recipe(model: Any) -> Any:
    return model.recipe


copyreg.pickle(MadeFromRules, _recipe)
