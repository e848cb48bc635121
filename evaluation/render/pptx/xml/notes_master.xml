{% import "shapes.xml" as draw %}
<p:notesMaster {{ draw.namespaces }}>
  <p:cSld>
    <p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>
    <p:spTree>
      {{ draw.tree_root }}
      <p:sp>
        <p:nvSpPr>
          <p:cNvPr id="2" name="Slide"/><p:cNvSpPr><a:spLocks noGrp="1" noRot="1" noChangeAspect="1"/></p:cNvSpPr>
          <p:nvPr><p:ph type="sldImg" idx="2"/></p:nvPr>
        </p:nvSpPr>
        <p:spPr>{{ draw.frame(picture) }}<a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:noFill/><a:ln w="9525">{{ draw.fill("rule") }}</a:ln></p:spPr>
      </p:sp>
      {{ draw.placeholder(3, notes, notes.index) }}
    </p:spTree>
  </p:cSld>
  {{ draw.colour_map }}
  <p:notesStyle>{{ draw.text_style(12) }}</p:notesStyle>
</p:notesMaster>
