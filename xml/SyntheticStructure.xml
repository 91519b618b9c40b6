<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="KineflowSyntheticStructure" class="vtkKineflowSyntheticStructure"
                 label="Kineflow Synthetic Structure">
      <Documentation short_help="Make a structure in motion."
                     long_help="Make a time series of a collapsing bridge or a shaken tower, at any size.">
        Hexahedra with moving points, the point arrays Displacement and Stress, and the cell array Part.
      </Documentation>
      <IntVectorProperty name="Case" command="SetCase" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Bridge"/>
          <Entry value="1" text="Tower"/>
        </EnumerationDomain>
        <Documentation>The bridge collapses span by span over 18 s, with ground impact and deleted
          elements. The tower is shaken for 40 s by a broadband earthquake.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NumberOfPoints" command="SetNumberOfPoints" number_of_elements="1"
                         default_values="20000">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>The mesh gets about this many.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NumberOfSteps" command="SetNumberOfSteps" number_of_elements="1"
                         default_values="832">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>How many evenly spaced time steps there are.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times of the steps.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/structure.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
