<ServerManagerConfiguration>
  <ProxyGroup name="internal_sources">
    <SourceProxy name="KineflowTetGenFileReader" class="vtkKineflowTetGenReader">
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
        Reads a mesh from a .node file and the .ele file of the same name, with their attributes as
        arrays. A numbered series gives the times 0, 1, 2 and so on.
      </Documentation>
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
