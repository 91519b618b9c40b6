<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <KineflowInterpolatorProxy name="KineflowModelReader" class="vtkKineflowModelReader"
                               label="Kineflow Model Reader"
                               executive="vtkCompositeDataPipeline">
      <Documentation short_help="Open a compact model file."
                     long_help="Give the series in a compact model file, at any time.">
        Opens a .kfm file, and gives its series at the original times or, from a spline, between them.
      </Documentation>
      <OutputPort index="0" name="Frames">
        <Documentation>Ordinary data with the file's arrays, at any time that is asked
          for.</Documentation>
        <Array name="Backend" on="field data">What ran, such as CPU (AVX2), or CUDA with its GPU.</Array>
      </OutputPort>
      <OutputPort index="1" name="Playback">
        <Documentation>The motion of the outer surface at all times, for the Kineflow Playback
          representation and not for filters.</Documentation>
      </OutputPort>

      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            animateable="0" panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>The model file.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="NumberOfFrames" command="SetNumberOfFrames" number_of_elements="1"
                         default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>Offers this many evenly spaced times, as for slow motion. 0 offers the original
          times. At most 10,000,000.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Device" command="SetDevice" number_of_elements="1" default_values="0"
                         panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="CPU"/>
          <Entry value="2" text="CUDA"/>
        </EnumerationDomain>
        <Documentation>Where frames between steps are blended: Auto uses a CUDA GPU if there is one.
          Steps are decoded on the CPU.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="MakesModel" command="SetMakesModel" number_of_elements="1"
                         default_values="0" is_internal="1" panel_visibility="never">
        <Documentation>Comes on when something is connected to the second output.</Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="Summary" command="GetSummary" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="default"
                            panel_widget="kineflow_summary">
        <Documentation>The file's steps and tolerance, and the memory of the playback model.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times that an animation shows. Any other time can be asked for too.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ReaderFactory extensions="kfm" file_description="Kineflow Model Files"/>
        <View type="None" port="0"/>
        <Representation view="RenderView" type="GeometryRepresentation" port="1"/>
        <RepresentationType view="RenderView" type="Kineflow Playback" port="1"/>
      </Hints>
    </KineflowInterpolatorProxy>
  </ProxyGroup>

  <ProxyGroup name="writers">
    <WriterProxy name="KineflowModelWriter" class="vtkKineflowModelWriter"
                 label="Kineflow Model Writer" supports_parallel="1">
      <Documentation short_help="Write a series to a compact model file."
                     long_help="Write a series to a compact model file, within a chosen error.">
        Writes every step to one file, within an error that you choose. From the Kineflow Key Frame
        Reducer, or the interpolator behind it, it writes the original series.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
          <DataType value="vtkMultiBlockDataSet"/>
        </DataTypeDomain>
        <Documentation>Any time series.</Documentation>
      </InputProperty>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>The .kfm file. An earlier one stays whole until the new one is.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="Tolerance" command="SetTolerance" number_of_elements="1"
                            default_values="0.001">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>The largest error at any point and any step, as a share of that array's largest
          change from the first step. Vectors and tensors are measured by length. 0 keeps every value
          exactly.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="MemoryBudget" command="SetMemoryBudget" number_of_elements="1"
                            default_values="1000" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Megabytes on each rank for the steps that are coded together, which are never
          fewer than four. More can give a smaller file, up to a quarter of the machine's memory.
          Writing takes up to about twice this. It must be over 0.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <Property name="Input" show="0"/>
        <Property name="FileName" show="0"/>
        <WriterFactory extensions="kfm" file_description="Kineflow Model Files"/>
      </Hints>
    </WriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
