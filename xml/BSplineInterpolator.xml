<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <KineflowInterpolatorProxy name="KineflowBSplineInterpolator" class="vtkKineflowBSplineInterpolator"
                               label="Kineflow B Spline Interpolator"
                               executive="vtkCompositeDataPipeline">
      <Documentation short_help="Rebuild the motion between key frames."
                     long_help="Give a series at any time, from a cubic spline through its key frames or steps.">
        Blends the coordinates and the floating-point point and cell arrays with a cubic spline.
        Everything else is that of the step before. Behind the Kineflow Key Frame Reducer it offers the
        original times. Without a reducer, every step is a key.
      </Documentation>
      <OutputPort index="0" name="Frames">
        <Documentation>Ordinary data with the input's arrays, at any time that is asked
          for.</Documentation>
        <Array name="Backend" on="field data">What ran, such as CPU (AVX2), or CUDA with its GPU.</Array>
      </OutputPort>
      <OutputPort index="1" name="Playback">
        <Documentation>The motion of the outer surface at all times, for the Kineflow Playback
          representation and not for filters.</Documentation>
      </OutputPort>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>Key frames, or any time series.</Documentation>
      </InputProperty>

      <IntVectorProperty name="NumberOfFrames" command="SetNumberOfFrames" number_of_elements="1"
                         default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>Offers this many evenly spaced times, as for slow motion. 0 offers the original
          times. At most 10,000,000.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Knots" command="SetKnots" number_of_elements="1" default_values="-1">
        <EnumerationDomain name="enum">
          <Entry value="-1" text="Auto"/>
          <Entry value="0" text="Key Times"/>
          <Entry value="1" text="Uniform"/>
        </EnumerationDomain>
        <Documentation>Auto takes the knots that the reducer measured its errors with, and otherwise the
          key times. Uniform is the spline of Xu et al. (2014), which distorts speed between uneven
          keys. Knots other than the reducer's void its bound.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Device" command="SetDevice" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="CPU"/>
          <Entry value="2" text="CUDA"/>
        </EnumerationDomain>
        <Documentation>Auto uses a CUDA GPU if there is one. If its memory runs out, Auto warns and goes
          on with the CPU. CUDA is an error where there is none. All give the same bits.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="MakesModel" command="SetMakesModel" number_of_elements="1"
                         default_values="0" is_internal="1" panel_visibility="never">
        <Documentation>Comes on when something is connected to the second output.</Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="Summary" command="GetSummary" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="default"
                            panel_widget="kineflow_summary">
        <Documentation>What ran, the keys, and the memory of the playback model.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times that an animation shows. Any other time can be asked for too.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/spline.svg"/>
        <View type="None" port="0"/>
        <Representation view="RenderView" type="GeometryRepresentation" port="1"/>
        <RepresentationType view="RenderView" type="Kineflow Playback" port="1"/>
      </Hints>
    </KineflowInterpolatorProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
