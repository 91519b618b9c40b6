<ServerManagerConfiguration>
  <ProxyGroup name="internal_sources">
    <SourceProxy name="KineflowTetGenFileReader" class="vtkKineflowTetGenReader">
      <Documentation>Reads one step for the Kineflow TetGen Reader.</Documentation>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1">
        <FileListDomain name="files"/>
        <Documentation>A .node or .ele file. The other must lie beside it.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="FirstVectorAttribute" command="SetFirstVectorAttribute"
                         number_of_elements="1" default_values="1">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>The points' attributes from this one on also make the array Vector, if there are
          enough of them. 0 makes none.</Documentation>
      </IntVectorProperty>
    </SourceProxy>
  </ProxyGroup>

  <ProxyGroup name="sources">
    <SourceProxy name="KineflowTetGenReader" class="vtkFileSeriesReader" label="Kineflow TetGen Reader"
                 si_class="vtkSIMetaReaderProxy" file_name_method="SetFileName">
      <Documentation short_help="Read TetGen meshes." long_help="Read TetGen's .node and .ele files.">
        Reads a .node file with the .ele file of the same name, or a numbered series of them at the
        times 0, 1, 2 and so on. It takes linear and quadratic tetrahedra, and Triangle's 2D files.
        Numbering may start at 0 or 1. Comments, blank lines, commas and any line ends are fine, and an
        error names its file and line.
      </Documentation>
      <OutputPort index="0" name="Mesh">
        <Documentation>An unstructured grid.</Documentation>
        <Array name="AttributeNUMBER" on="points and cells">Each attribute, counted from 1.</Array>
        <Array name="Vector" on="points">The attributes from First Vector Attribute on. The tracer takes
          it as the velocity.</Array>
        <Array name="BoundaryMarker" on="points">The points' markers, if the file has them.</Array>
      </OutputPort>

      <SubProxy>
        <Proxy name="Reader" proxygroup="internal_sources" proxyname="KineflowTetGenFileReader"/>
        <ExposedProperties>
          <Property name="FirstVectorAttribute"/>
        </ExposedProperties>
      </SubProxy>
      <StringVectorProperty name="FileNames" command="AddFileName" clean_command="RemoveAllFileNames"
                            repeat_command="1" number_of_elements="0" animateable="0"
                            panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>One .node or .ele file for each time step.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>One time for each file.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ReaderFactory extensions="node ele node.series ele.series" file_description="TetGen Files"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
