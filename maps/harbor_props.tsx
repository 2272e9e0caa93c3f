<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="harbor_props" tilewidth="64" tileheight="80" tilecount="21" columns="7">
 <tileoffset x="-16" y="12"/>
 <image source="harbor_props.png" width="448" height="240"/>
 <tile id="0" type="oak">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,57 38,60 32,63 26,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1" type="cherry">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,57 38,60 32,63 26,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="cypress">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,57 38,60 32,63 26,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="palm_left">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,58 36,60 32,62 28,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="palm_right">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,58 36,60 32,62 28,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="bush">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,55 42,60 32,65 22,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="roses">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,55 42,60 32,65 22,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="rocks">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,53 46,60 32,67 18,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8" type="reef">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,53 46,60 32,67 18,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="barrels">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,54 44,60 32,66 20,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10" type="crates">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,54 44,60 32,66 20,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11" type="lamp">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,58 36,60 32,62 28,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12" type="bollard">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,58 36,60 32,62 28,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13" type="wall_right">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="27,54.5 43,62.5 37,65.5 21,57.5"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="14" type="wall_left">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="37,54.5 43,57.5 27,65.5 21,62.5"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="15" type="gatepost">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,53 46,60 32,67 18,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="16" type="pier_right"/>
 <tile id="17" type="pier_left"/>
 <tile id="18" type="cabbages"/>
 <tile id="19" type="rowboat">
  <animation>
   <frame tileid="19" duration="700"/>
   <frame tileid="20" duration="700"/>
  </animation>
 </tile>
</tileset>
