<ServerManagerConfiguration>
  <ProxyGroup name="internal_representations">
    <RepresentationProxy name="KineflowRepresentationBase" base_proxygroup="internal_representations"
                         base_proxyname="SurfaceRepresentationBase" class="vtkKineflowRepresentation"
                         processes="client|renderserver|dataserver">
      <Documentation>What both representations have.</Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <InputArrayDomain name="vectors" attribute_type="point" number_of_components="3" optional="1"/>
        <Documentation>The data to draw.</Documentation>
      </InputProperty>
      <IntVectorProperty name="BuildCount" command="GetBuildCount" information_only="1"
                         number_of_elements="1" default_values="0" panel_visibility="never">
        <Documentation>How many times a buffer was filled or a shader was made.</Documentation>
      </IntVectorProperty>
    </RepresentationProxy>
  </ProxyGroup>

  <ProxyGroup name="representations">
    <RepresentationProxy name="KineflowPlaybackRepresentation" label="Kineflow Playback"
                         base_proxygroup="internal_representations"
                         base_proxyname="KineflowRepresentationBase"
                         class="vtkKineflowPlaybackRepresentation" processes="client|renderserver|dataserver">
      <Documentation>Plays the Playback output of the interpolator or the model reader from GPU buffers,
        so that no filter executes for a frame. Colour maps, the legend, lighting, opacity and textures
        are set as for a surface. An array's range covers all times, and a block that lacks the array
        gets the NaN colour.</Documentation>
      <StringVectorProperty name="DisplacementArray" command="SetDisplacementArray"
                            number_of_elements="1" default_values="None">
        <ArrayListDomain name="array_list" input_domain_name="vectors" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>Moves the points by this array. If the reader has already added it to the
          coordinates, it is not added again.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="DisplacementScale" command="SetDisplacementScale"
                            number_of_elements="1" default_values="1">
        <Documentation>The factor on Displacement Array, or without one on the points' motion since the
          first step.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="ShowEdges" command="SetShowEdges" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Draws the edges of the cells.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="GraphicsMemory" command="SetGraphicsMemory" number_of_elements="1"
                            default_values="1000">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Megabytes for control points on the GPU, in each process that renders. If they
          need more, a window of the keys follows the time.</Documentation>
      </DoubleVectorProperty>
    </RepresentationProxy>

    <RepresentationProxy name="KineflowParticlesRepresentation" label="Kineflow Particles"
                         base_proxygroup="internal_representations"
                         base_proxyname="KineflowRepresentationBase"
                         class="vtkKineflowParticlesRepresentation" processes="client|renderserver|dataserver">
      <Documentation>Draws the points of polydata or unstructured grids, in blocks too, as shaded
        spheres that are coloured by a point array. A block that lacks it gets the NaN colour.
        While all are under four pixels in radius, each has
        the depth of its nearest point, so that hidden ones cost little.</Documentation>
      <DoubleVectorProperty name="ParticleRadius" command="SetParticleRadius" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>The spheres' radius, in the mesh's units. 0 takes a five-hundredth of the
          domain's diagonal.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="FadingAge" command="SetFadingAge" number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Particles fade, and vanish when ParticleAge reaches this time. 0 is
          off.</Documentation>
      </DoubleVectorProperty>
    </RepresentationProxy>

    <Extension name="GeometryRepresentation">
      <RepresentationType subproxy="KineflowPlayback" text="Kineflow Playback"/>
      <RepresentationType subproxy="KineflowParticles" text="Kineflow Particles"/>
      <SubProxy>
        <Proxy name="KineflowPlayback" proxygroup="representations" proxyname="KineflowPlaybackRepresentation"/>
        <ShareProperties subproxy="SurfaceRepresentation">
          <Exception name="Input"/>
          <Exception name="Visibility"/>
          <Exception name="Representation"/>
        </ShareProperties>
        <ExposedProperties>
          <Property name="BuildCount" exposed_name="PlaybackBuildCount" panel_visibility="never"/>
          <PropertyGroup label="Kineflow Playback">
            <Property name="DisplacementArray" panel_visibility="default"/>
            <Property name="DisplacementScale" panel_visibility="default"/>
            <Property name="ShowEdges" panel_visibility="default"/>
            <Property name="GraphicsMemory" panel_visibility="advanced"/>
            <Hints>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Representation"
                                       value="Kineflow Playback"/>
            </Hints>
          </PropertyGroup>
        </ExposedProperties>
      </SubProxy>
      <SubProxy>
        <Proxy name="KineflowParticles" proxygroup="representations" proxyname="KineflowParticlesRepresentation"/>
        <ShareProperties subproxy="SurfaceRepresentation">
          <Exception name="Input"/>
          <Exception name="Visibility"/>
          <Exception name="Representation"/>
        </ShareProperties>
        <ExposedProperties>
          <Property name="BuildCount" exposed_name="ParticlesBuildCount" panel_visibility="never"/>
          <PropertyGroup label="Kineflow Particles">
            <Property name="ParticleRadius" panel_visibility="default"/>
            <Property name="FadingAge" panel_visibility="default"/>
            <Hints>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Representation"
                                       value="Kineflow Particles"/>
            </Hints>
          </PropertyGroup>
        </ExposedProperties>
      </SubProxy>
    </Extension>

    <!-- For filters such as Threshold, which turn particles into a grid. -->
    <Extension name="UnstructuredGridRepresentation">
      <RepresentationType subproxy="KineflowParticles" text="Kineflow Particles"/>
      <SubProxy>
        <Proxy name="KineflowParticles" proxygroup="representations" proxyname="KineflowParticlesRepresentation"/>
        <ShareProperties subproxy="SurfaceRepresentation">
          <Exception name="Input"/>
          <Exception name="Visibility"/>
          <Exception name="Representation"/>
        </ShareProperties>
        <ExposedProperties>
          <Property name="BuildCount" exposed_name="ParticlesBuildCount" panel_visibility="never"/>
          <PropertyGroup label="Kineflow Particles">
            <Property name="ParticleRadius" panel_visibility="default"/>
            <Property name="FadingAge" panel_visibility="default"/>
            <Hints>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Representation"
                                       value="Kineflow Particles"/>
            </Hints>
          </PropertyGroup>
        </ExposedProperties>
      </SubProxy>
    </Extension>
  </ProxyGroup>
</ServerManagerConfiguration>
