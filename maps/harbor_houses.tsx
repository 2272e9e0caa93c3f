<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="harbor_houses" tilewidth="128" tileheight="144" tilecount="14" columns="2">
 <tileoffset x="-48" y="20"/>
 <image source="harbor_houses.png" width="256" height="1008"/>
 <tile id="0" type="lighthouse">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="64,102 92,116 64,130 36,116"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="900"/>
   <frame tileid="1" duration="900"/>
  </animation>
 </tile>
 <tile id="2" type="fountain">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="64,104 88,116 64,128 40,116"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="2" duration="140"/>
   <frame tileid="3" duration="140"/>
   <frame tileid="4" duration="140"/>
   <frame tileid="5" duration="140"/>
  </animation>
 </tile>
 <tile id="6" type="cottage">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="64,95 106,116 64,137 22,116"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="inn">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="64,95 106,116 64,137 22,116"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8" type="farm">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="64,95 106,116 64,137 22,116"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="boathouse">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="64,95 106,116 64,137 22,116"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10" type="fruit_stall">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="63,105.5 85,116.5 65,126.5 43,115.5"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11" type="fish_stall">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="63,105.5 85,116.5 65,126.5 43,115.5"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12" type="ship">
  <animation>
   <frame tileid="12" duration="900"/>
   <frame tileid="13" duration="900"/>
  </animation>
 </tile>
</tileset>
