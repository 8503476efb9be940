"""Prints what ezdxf reads in a DXF file, as JSON."""

import json
import sys

import ezdxf
from ezdxf.path import make_path


def points(entity):
    if entity.dxftype() == "TEXT":
        return [entity.dxf.align_point]
    if entity.dxftype() == "POINT":
        return [entity.dxf.location]
    return make_path(entity, segments=8).flattening(0.0005)


document = ezdxf.readfile(sys.argv[1])
audit = document.audit()
entities = [
    {
        "kind": entity.dxftype(),
        "layer": entity.dxf.layer,
        "line_type": document.layers.get(entity.dxf.layer).dxf.linetype,
        "closed": getattr(entity, "closed", False),
        "color": entity.rgb,
        "text": entity.dxf.text if entity.dxftype() == "TEXT" else None,
        "points": [[point.x, point.y] for point in points(entity)],
    }
    for entity in document.modelspace()
]
found = [entry.message for entry in audit.errors + audit.fixes]
view = document.viewports.get("*Active")[0].dxf.height
read = {"audit": found, "units": document.units, "view_height": view, "entities": entities}
json.dump(read, sys.stdout)
