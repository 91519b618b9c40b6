<ServerManagerConfiguration>
  <ProxyGroup name="kineflow_regions">
    <NullProxy name="None"/>
  </ProxyGroup>

  <ProxyGroup name="filters">
    <SourceProxy name="KineflowDecimateTetrahedra" class="vtkKineflowDecimateTetrahedra"
                 label="Kineflow Decimate Tetrahedra"
                 executive="vtkCompositeDataPipeline">
      <Documentation short_help="Shrink a solid mesh where its fields allow it."
                     long_help="Split a solid mesh into tetrahedra, and remove those that its fields need least.">
        Splits a solid mesh into tetrahedra, and collapses edges in the order of the error that they
        cause. It keeps the boundary, sharp edges, material borders and every array.
      </Documentation>
      <OutputPort index="0" name="Mesh">
        <Documentation>One unstructured grid with the input's arrays. Its errors are those at the
          input's points and the present time.</Documentation>
        <Array name="Reduction" on="field data">The share of the tetrahedra that was removed.</Array>
        <Array name="StopReason" on="field data">Why it stopped. If the target was missed, how many
          points each cause holds.</Array>
        <Array name="WorstRelativeError" on="field data">Of the chosen point arrays, as Maximum Error
          measures it.</Array>
        <Array name="MeasuredArrays" on="field data">The names of the point arrays of reals.</Array>
        <Array name="RMSErrors" on="field data">The root mean square error of each of those, in its own
          units.</Array>
        <Array name="WorstErrors" on="field data">The largest error of each of those, in its own
          units.</Array>
        <Array name="RMSErrorOfMagnitude" on="field data">Of the length of the vector array that looks
          most like a velocity.</Array>
        <Array name="RMSErrorOfDirection" on="field data">Of the direction of that array, in
          degrees.</Array>
      </OutputPort>
      <OutputPort index="1" name="Point Errors">
        <Documentation>With Compute Point Errors: the input's points.</Documentation>
        <Array name="InputPointId" on="points">The point's index in the input.</Array>
        <Array name="NAME_Error" on="points">The error of each measured array there.</Array>
      </OutputPort>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="arrays" attribute_type="any-except-field" optional="1"/>
        <InputArrayDomain name="weights" attribute_type="point" number_of_components="1" optional="1"/>
        <Documentation>A mesh with solid cells, or a composite of such meshes.</Documentation>
      </InputProperty>

      <DoubleVectorProperty name="TargetReduction" command="SetTargetReduction" number_of_elements="1"
                            default_values="0.5">
        <DoubleRangeDomain name="range" min="0" max="1"/>
        <Documentation>The share of the tetrahedra to remove, counted after other cells have been split.
          From 0 to 1. 1 removes as many as the other settings allow.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="MaximumError" command="SetMaximumError" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>No chosen point array will be further off than this at any of the input's points,
          as a share of its range. It comes before the target. 0 is off. At most 1.</Documentation>
      </DoubleVectorProperty>
      <StringVectorProperty name="Arrays" command="AddArray" clean_command="ClearArrays"
                            repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
        <ArrayListDomain name="array_list" input_domain_name="arrays" data_type="VTK_FLOAT VTK_DOUBLE">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>The arrays whose error decides what is removed. With none chosen, all point
          arrays of reals do, or the cell arrays if there are none. Every array is in the output either
          way.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="WholeSeries" command="SetWholeSeries" number_of_elements="1"
                         default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>If the mesh is the same at all times, reads every step and makes one mesh that
          suits them all. Otherwise each step is decimated on its own.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputePointErrors" command="SetComputePointErrors"
                         number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Fills the output Point Errors.</Documentation>
      </IntVectorProperty>
      <StringVectorProperty name="Summary" command="GetSummary" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="default"
                            panel_widget="kineflow_summary">
        <Documentation>What was reached and why, and the errors at the present time.</Documentation>
      </StringVectorProperty>

      <ProxyProperty name="Region" command="SetRegion">
        <ProxyListDomain name="proxy_list">
          <Proxy group="kineflow_regions" name="None"/>
          <Proxy group="implicit_functions" name="Box"/>
          <Proxy group="implicit_functions" name="Sphere"/>
        </ProxyListDomain>
        <Documentation>A part of the mesh that stays untouched or finer: ParaView's box or sphere, which
          can be dragged in the view.</Documentation>
      </ProxyProperty>
      <IntVectorProperty name="RegionDetail" command="SetRegionIsUntouched" number_of_elements="1"
                         default_values="1">
        <EnumerationDomain name="enum">
          <Entry value="1" text="Untouched"/>
          <Entry value="0" text="Finer"/>
        </EnumerationDomain>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Region" values="Box Sphere"/>
        </Hints>
        <Documentation>Untouched keeps every cell that has a point in the region, and its values. Finer
          makes errors there count Region Weight times.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="RegionWeight" command="SetRegionWeight" number_of_elements="1"
                            default_values="10">
        <DoubleRangeDomain name="range" min="1"/>
        <Hints>
          <PropertyWidgetDecorator type="CompositeDecorator">
            <Expression type="and">
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Region" values="Box Sphere"/>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="RegionDetail" value="0"/>
            </Expression>
          </PropertyWidgetDecorator>
        </Hints>
        <Documentation>How many times an error in the region counts. It also divides Maximum Error
          there. It must be 1 or more.</Documentation>
      </DoubleVectorProperty>
      <StringVectorProperty name="WeightArray" command="SetWeightArray" number_of_elements="1"
                            default_values="None">
        <ArrayListDomain name="array_list" input_domain_name="weights" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>A point array of 0 or more that says how many times the error at each point
          counts. A weight over 1 also divides Maximum Error there. From 1000 on, the point's cells stay
          untouched.</Documentation>
      </StringVectorProperty>
      <PropertyGroup label="Region of Interest">
        <Property name="Region"/>
        <Property name="RegionDetail"/>
        <Property name="RegionWeight"/>
        <Property name="WeightArray"/>
      </PropertyGroup>

      <DoubleVectorProperty name="BoundaryTolerance" command="SetBoundaryTolerance"
                            number_of_elements="1" default_values="0.001" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>The share of each material's volume that may be gained or lost along curved
          borders. From 0 to 1. With 0, only flat parts of them are decimated.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="FeatureAngle" command="SetFeatureAngle" number_of_elements="1"
                            default_values="30" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="1" max="90"/>
        <Documentation>Edges and corners where a border turns by this many degrees or more are kept.
          From 1 to 90.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="MinimumQuality" command="SetMinimumQuality" number_of_elements="1"
                            default_values="0.05" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0.001" max="1"/>
        <Documentation>Cells under this quality are slivers, and no change may add to their number or
          make the worst one worse. Quality is a cell's volume as a share of a regular one's with the
          same sum of squared edges. From 0.001 to 1.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="FitToInput" command="SetFitToInput" number_of_elements="1"
                         default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Adjusts the places and values of inner points, so that the error at the input's
          points is least. Without it, values are only blended along edges.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="KeepMaterialBorders" command="SetKeepMaterialBorders"
                         number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Keeps the faces between cells with different labels. Integer cell arrays are
          labels, unless they look like ids.</Documentation>
      </IntVectorProperty>
      <StringVectorProperty name="LabelArrays" command="AddLabelArray" clean_command="ClearLabelArrays"
                            repeat_command="1" number_of_elements_per_command="1" number_of_elements="0"
                            panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="arrays">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>More arrays to treat as labels, such as material numbers that are stored as
          reals. They are never blended.</Documentation>
      </StringVectorProperty>
      <PropertyGroup label="What Is Kept">
        <Property name="BoundaryTolerance"/>
        <Property name="FeatureAngle"/>
        <Property name="MinimumQuality"/>
        <Property name="FitToInput"/>
        <Property name="KeepMaterialBorders"/>
        <Property name="LabelArrays"/>
      </PropertyGroup>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/decimate.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
