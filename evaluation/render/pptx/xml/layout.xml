{% import "shapes.xml" as draw %}
<p:sldLayout {{ draw.namespaces }} {% if layout.kind %}type="{{ layout.kind }}" showMasterSp="0"{% else %}userDrawn="1"{% endif %} preserve="1">
  <p:cSld name="{{ layout.name }}">
    <p:spTree>
      {{ draw.tree_root }}
      {% for box, colour in layout.blocks %}{{ draw.block(loop.index + 1, box, colour) }}{% endfor %}
      {% for slot in layout.slots %}{{ draw.placeholder(loop.index + 10, slot, slot.index, on_accent) }}{% endfor %}
    </p:spTree>
  </p:cSld>
  <p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:sldLayout>
