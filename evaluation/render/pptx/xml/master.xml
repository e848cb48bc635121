{% import "shapes.xml" as draw %}
<p:sldMaster {{ draw.namespaces }}>
  <p:cSld>
    <p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>
    <p:spTree>
      {{ draw.tree_root }}
      {% for box, colour in master.blocks %}{{ draw.block(loop.index + 1, box, colour) }}{% endfor %}
      {% for slot in master.slots %}{{ draw.placeholder(loop.index + 10, slot, loop.index0) }}{% endfor %}
    </p:spTree>
  </p:cSld>
  {{ draw.colour_map }}
  <p:sldLayoutIdLst>
    {% for layout in layouts %}<p:sldLayoutId id="{{ 2147483648 + loop.index }}" r:id="rId{{ loop.index }}"/>{% endfor %}
  </p:sldLayoutIdLst>
  <p:hf hdr="0" dt="0"/>
  <p:txStyles>
    <p:titleStyle>{{ draw.text_style(28, "mj") }}</p:titleStyle>
    <p:bodyStyle>{{ draw.text_style(18) }}</p:bodyStyle>
    <p:otherStyle>{{ draw.text_style(18) }}</p:otherStyle>
  </p:txStyles>
</p:sldMaster>
