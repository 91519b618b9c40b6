<ServerManagerConfiguration>
  <ProxyGroup name="kineflow_emitters">
    <Proxy name="KineflowEmitterBase" class="vtkKineflowEmitter">
      <InputProperty name="Input" is_internal="1" panel_visibility="never"/>
      <IntVectorProperty name="Count" command="SetCount" number_of_elements="1" default_values="10000">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>How many particles one release has.</Documentation>
      </IntVectorProperty>
    </Proxy>

    <Proxy name="KineflowSphereEmitter" label="Sphere" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
@Sphere@
    </Proxy>

    <Proxy name="KineflowBoxEmitter" label="Box" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
@Box@
    </Proxy>

    <Proxy name="KineflowLineEmitter" label="Line" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
      <IntVectorProperty name="Shape" command="SetShape" number_of_elements="1" default_values="3"
                         panel_visibility="never"/>
      <DoubleVectorProperty name="Point1" command="SetFirst" number_of_elements="3" default_values="0 0 0">
        <Documentation>One end.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Point2" command="SetSecond" number_of_elements="3" default_values="1 0 0">
        <Documentation>The other end.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Line" panel_widget="InteractiveLine">
        <Property function="Point1WorldPosition" name="Point1"/>
        <Property function="Point2WorldPosition" name="Point2"/>
        <Property function="Input" name="Input"/>
      </PropertyGroup>
      <Hints>
        <ProxyList>
          <Link name="Input" with_property="Input"/>
        </ProxyList>
      </Hints>
    </Proxy>

    <Proxy name="KineflowPlaneEmitter" label="Plane" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
      <IntVectorProperty name="Shape" command="SetShape" number_of_elements="1" default_values="4"
                         panel_visibility="never"/>
      <DoubleVectorProperty name="Origin" command="SetFirst" number_of_elements="3" default_values="0 0 0">
        <Documentation>The square's centre.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Normal" command="SetSecond" number_of_elements="3" default_values="1 0 0">
        <Documentation>The square's normal.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Size" command="SetSize" number_of_elements="1" default_values="1">
        <Documentation>The square's side.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Plane" panel_widget="InteractivePlane">
        <Property function="Origin" name="Origin"/>
        <Property function="Normal" name="Normal"/>
        <Property function="Input" name="Input"/>
      </PropertyGroup>
      <Hints>
        <ProxyList>
          <Link name="Input" with_property="Input"/>
        </ProxyList>
      </Hints>
    </Proxy>

    <Proxy name="KineflowNoEmitter" label="None" class="vtkKineflowEmitter"/>
  </ProxyGroup>

  <ProxyGroup name="kineflow_regions">
    <Proxy name="KineflowWholeDomain" label="Domain" class="vtkKineflowEmitter"/>

    <Proxy name="KineflowSphereRegion" label="Sphere" class="vtkKineflowEmitter">
      <InputProperty name="Input" is_internal="1" panel_visibility="never"/>
@Sphere@
    </Proxy>

    <Proxy name="KineflowBoxRegion" label="Box" class="vtkKineflowEmitter">
      <InputProperty name="Input" is_internal="1" panel_visibility="never"/>
@Box@
    </Proxy>
  </ProxyGroup>
</ServerManagerConfiguration>
