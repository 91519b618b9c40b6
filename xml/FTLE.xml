<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="KineflowFTLE" class="vtkKineflowFTLE" label="Kineflow FTLE"
                 executive="vtkCompositeDataPipeline">
      <Documentation short_help="Find where a flow stretches fluid most."
                     long_help="Find where a flow stretches fluid most.">
        Computes the finite-time Lyapunov exponent on a grid, for the flow that starts at the present time.
        Forward, its ridges separate fluid that goes different ways. Backward, they are where dye gathers.
      </Documentation>
      <OutputPort index="0" name="Exponents">
        <Documentation>An image. Its points outside the domain are hidden.</Documentation>
        <Array name="FTLE" on="points">The exponent, per unit of time. NaN outside the domain.</Array>
        <Array name="TracedTime" on="points">How long the point's stretching counted: until it or a
          neighbour left the domain.</Array>
        <Array name="vtkValidPointMask" on="points">1 inside the domain, and 0 outside.</Array>
        <Array name="IntegrationTime" on="field data">The time that was traced. If the data ends sooner
          than was asked, it is less, and the filter warns.</Array>
        <Array name="Backend" on="field data">What ran, such as CPU (AVX2), or CUDA with its GPU.</Array>
        <Array name="StepsTaken" on="field data">The integration steps that this frame took, rejected
          ones included.</Array>
      </OutputPort>

@FlowInput@
      <DoubleVectorProperty name="IntegrationTime" command="SetIntegrationTime" number_of_elements="1"
                            default_values="0">
        <Documentation>The time to trace for; negative is backward. 0 goes forward for a quarter of the
          data's time, for one period, or for about one crossing of a steady flow.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="Dimensions" command="SetDimensions" number_of_elements="3"
                         default_values="0 0 0">
        <Documentation>The points along x, y and z, up to 134 million in all. 1 gives a plane through
          the middle of Bounds. 0 chooses, and gives a plane for a flat mesh.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Bounds" command="SetBounds" number_of_elements="6"
                            default_values="0 0 0 0 0 0">
        <Documentation>The coordinates of the grid: the lowest and highest x, then y, then z. All zeros
          take those of the input's first step in the direction of integration.</Documentation>
      </DoubleVectorProperty>

@Integration@
      <StringVectorProperty name="Summary" command="GetSummary" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="default"
                            panel_widget="kineflow_summary">
        <Documentation>What ran, and the grid, step rate and memory of the last field.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times from which there is data for the whole integration time.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/ftle.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
