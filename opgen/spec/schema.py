"""The JSON Schema of a spec file, for editors."""

from __future__ import annotations

from typing import Any

from opgen.spec.fields import SPEC


def json_schema() -> dict[str, Any]:
    """It checks the form of a spec. Names, chips that are listed and expressions need `opgen check`."""
    shared: dict[str, Any] = {}

    def share(part: Any) -> Any:
        if isinstance(part, list):
            return [share(item) for item in part]
        if not isinstance(part, dict):
            return part
        schema = {key: share(value) for key, value in part.items()}
        if "title" in schema:
            name = schema["title"].replace(" ", "_")
            shared[name] = schema
            return {"$ref": f"#/$defs/{name}"}
        if len(schema.get("allOf", ())) == 1:
            return {**schema.pop("allOf")[0], **schema}
        return schema

    root = share(SPEC.schema)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "opgen spec", **root, "$defs": shared}
